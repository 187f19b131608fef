"""Makes the requests that a browser would."""

import re
from http.client import HTTPResponse
from http.cookiejar import CookieJar
from urllib.parse import urlencode
from urllib.request import HTTPCookieProcessor, ProxyHandler, Request, build_opener

from citweb.load.installation import PASSWORD, PATIENCE, until


def status_in(html: str) -> str:
    return str(re.findall('data-status="(.*?)"', html)[0])


class Visitor:
    """With a `name`, it signs in. Any answer but a success raises `HTTPError`."""

    def __init__(self, home: str, name: str | None = None) -> None:
        self.home, self.cookies, self._token = home, CookieJar(), ""
        self._opener = build_opener(HTTPCookieProcessor(self.cookies), ProxyHandler({}))
        self._take_token(self.read(home + "sign-in/"))
        if name:
            form = urlencode({"username": name, "password": PASSWORD})
            self._take_token(self.read(home + "sign-in/", form))

    def open(self, url: str, body: str | None = None) -> HTTPResponse:
        data = None if body is None else body.encode()
        request = Request(url, data, {"X-CSRFToken": self._token})
        response: HTTPResponse = self._opener.open(request, timeout=PATIENCE)
        return response

    def read(self, url: str, body: str | None = None) -> str:
        with self.open(url, body) as response:
            return response.read().decode(errors="replace")

    def new_project(self, model_text: str | None = None) -> str:
        """Its address. A text makes its revision 2."""
        with self.open(self.home + "projects/", "") as response:
            project = response.url
        if model_text:
            self.read(project + "model/?revision=1", model_text)
        return project

    def start_run(self, project: str, revision: int, **options: object) -> None:
        usual = {"strength": 2, "effort": "fast", "on_conflict": "repair", "random_seed": 0}
        self.read(project + "runs/", urlencode({**usual, "revision": revision, **options}))

    def status(self, project: str) -> str:
        """Of the latest run."""
        return status_in(self.read(project + "status/"))

    def wait_for_engine(self, project: str) -> None:
        until(lambda: "getting ready" not in self.read(project + "status/"))

    def _take_token(self, page: str) -> None:
        self._token = re.findall('csrf-token" content="(.*?)"', page)[0]
