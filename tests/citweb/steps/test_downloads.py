import io

from openpyxl import load_workbook

from citweb.models import Project
from citweb.runs.outdated import changed_since

MODEL = "Model Shop\nParameters:\n  browser : { Chrome, ~Lynx }\n  guest : Boolean\n"


def test_downloads_use_the_current_steps_and_the_suite_stays_current(desk):
    desk.save(model_text=MODEL)
    desk.do()
    desk.project.runs.update(name="Release 2/3")
    desk.save(model_text=MODEL + "Steps:\n  - Open {browser}\n")
    assert changed_since(desk.project, desk.run) == []
    assert "No step gives guest." in desk.client.get(desk.url + "steps/").json()["preview"]

    response = desk.client.get(f"{desk.url}runs/1/exports/plan/")
    name = f"{desk.project.name} - run 1 - Release 2 3 - Test plan.xlsx"
    assert response["Content-Disposition"] == f'attachment; filename="{name}"'
    sheet = load_workbook(io.BytesIO(response.content)).active
    assert sheet["A2"].value.startswith("Release 2/3 (run 1) · ")
    assert "1. Open Lynx" in {cell for row in sheet.values for cell in row}
    for export in ("gherkin", "testrail", "xray", "azure"):
        assert f"runs/1/exports/{export}/".encode() in desk.get("suite/")
        assert b"Open " in desk.get(f"runs/1/exports/{export}/")

    assert b"browser = Lynx" not in desk.get("runs/1/suite.md")
    assert b"browser = Lynx" in desk.get("runs/1/suite.md?mark_invalid=1")


def test_steps_that_followed_a_rename_still_fit_the_earlier_suite(desk):
    steps = "Steps:\n  - Open {browser} and {browser}\n    when: browser = Lynx\n"
    desk.save(model_text=MODEL + steps)
    desk.do()
    before = desk.get("runs/1/exports/xray/")
    desk.edit("browser", "client")
    desk.edit("Lynx", '"Text only"')
    assert b"Only if" in desk.get("runs/1/exports/xray/")
    assert b"Generate again" in desk.get("steps/")
    renames = [["browser", "client", ""], ["Lynx", "Text only", "client"]]
    Project.objects.update(renames=renames)
    assert desk.get("runs/1/exports/xray/") == before
    assert b"Generate again" not in desk.get("steps/")
