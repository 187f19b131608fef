"""The dialog that shows what a file of outcomes would do, takes corrections, and records it."""

from django import forms
from django.http import HttpRequest, HttpResponse, JsonResponse

from citengine.wording import counted, listed
from citweb.execution.plan import plan_of
from citweb.execution.reading import Asked
from citweb.execution.uploads import Account, Upload, read_upload
from citweb.execution.views import fragment, of_round
from citweb.importing.reading import Brought
from citweb.models import Role, Round, Verdict
from citweb.web.errors import RequestError
from citweb.web.forms import Form

# Of each of an upload's lists.
ROWS_SHOWN = 100


class TableChoicesForm(Form):
    sheet = forms.CharField(required=False, empty_value=None, strip=False)
    encoding = forms.CharField(required=False, empty_value=None)
    delimiter = forms.CharField(required=False, empty_value=None, strip=False)
    header_row = forms.IntegerField(required=False, min_value=1)


class UploadForm(Form):
    status_column = forms.CharField(required=False, empty_value=None)
    record = forms.BooleanField(required=False)
    replace_all = forms.BooleanField(required=False)


@of_round(Role.EDIT)
def upload(request: HttpRequest, round_: Round) -> HttpResponse:
    """It shows what the file would do, until it is told to `record` that."""
    if (file := request.FILES.get("file")) is None:
        raise RequestError("Choose the filled workbook, a CSV file or JUnit XML.")
    asked, data = UploadForm(request.POST).checked(), request.POST
    meanings = dict(zip(data.getlist("word"), data.getlist("meaning"), strict=False))
    words = {word: meaning for word, meaning in meanings.items() if meaning}
    choices = {name: said for name, said in TableChoicesForm(data).checked().items() if said}
    table = Brought(file.read(), file.name or "file", choices)
    told = Asked(table, asked["status_column"], words)
    reading = read_upload(round_.project, round_.run, plan_of(round_), told)
    brought = Upload(round_, table.source, reading)
    consents = set(data.get("replace_more", "").split()) | set(data.getlist("replace"))
    if asked["record"] and not brought.reading.error:
        account, ids = brought.record(consents)
        return JsonResponse({"message": _recorded(account), "ids": ids})
    account = brought.account(consents, asked["replace_all"])
    shown, more = account.disputes[:ROWS_SHOWN], account.disputes[ROWS_SHOWN:]
    theirs = round_.outcomes.in_bulk([dispute.theirs for dispute in shown if dispute.theirs])
    return fragment(
        request,
        "upload",
        round_,
        upload=brought,
        source=table.source,
        reading=brought.reading,
        file=brought.reading.file,
        chosen=[name for name in data if data[name]],
        account=account,
        left_out=_left_out(account),
        statuses=Verdict.values,
        most=f":{ROWS_SHOWN}",
        disputes=[(dispute, theirs.get(dispute.theirs)) for dispute in shown],
        more=len(more),
        replace_more=" ".join(dispute.token for dispute in more if dispute.is_replaced),
        unread=[(word, "") for word in account.unread][:ROWS_SHOWN],
        read=[
            (word, meaning)
            for word, meaning in brought.reading.file.words.items()
            if word and meaning and word.lower() != meaning
        ][:ROWS_SHOWN],
        unchecked=listed(brought.unchecked) if brought.reading.checked else "",
    )


def _left_out(account: Account) -> str:
    counts = {
        "that the round contradicts": sum(not each.is_replaced for each in account.disputes),
        "with an unknown status": account.unread.total(),
        "with other values": len(account.edited),
        "with an unknown ID": len(account.unknown),
    }
    return listed([f"{count:,} {words}" for words, count in counts.items() if count])


def _recorded(account: Account) -> str:
    message, left_out = f"Recorded {counted(account.tests, 'test')}.", _left_out(account)
    return f"{message} Left out: {left_out}." if left_out else message
