"""Requests that schemathesis draws from the OpenAPI schema, with real things behind the IDs."""

import subprocess
import sys
from threading import Thread
from wsgiref.simple_server import make_server

import pytest
from django.core.wsgi import get_wsgi_application
from django.db import connection
from django.urls import resolve
from hypothesis import settings

from citweb.runs import services

CHECKS = "not_a_server_error,content_type_conformance,response_schema_conformance"
CONFIG = """[parameters]
"path.project_id" = "{}"
"path.number" = 1
"path.run" = "latest"
"path.name" = "real"
"""


@pytest.fixture
def served():
    """The address of a server in this process, and the operations that it has carried out."""
    application, done = get_wsgi_application(), set()

    def noting(environ, start_response):
        response = application(environ, start_response)
        if response.status_code < 300:
            done.add((environ["REQUEST_METHOD"], resolve(environ["PATH_INFO"]).route))
        return response

    with make_server("127.0.0.1", 0, noting) as server:
        thread = Thread(target=lambda: (server.serve_forever(), connection.close()))
        thread.start()
        yield f"http://127.0.0.1:{server.server_port}", done
        server.shutdown()
        thread.join()


@pytest.mark.slow
def test_no_request_causes_a_server_error_or_an_answer_outside_the_schema(
    script, served, in_process_workers, tmp_path
):
    script.run()
    script.send("POST", "/rounds/real/outcomes", {"outcomes": [{"id": "T1", "status": "failed"}]})
    in_process_workers.submit = services.cancel
    (tmp_path / "schemathesis.toml").write_text(CONFIG.format(script.id))
    url, done = served
    command = [sys.executable, "-m", "schemathesis.cli", "run", f"{url}/api/openapi.json"]
    command += ["--checks", CHECKS, "--phases", "examples,coverage,fuzzing", "--seed", "1"]
    command += ["--max-examples", str(settings().max_examples // 6)]
    command += ["--suppress-health-check", "all", "--generation-database", "none"]
    ran = subprocess.run(command, cwd=tmp_path, stdout=subprocess.PIPE, encoding="utf-8")
    assert ran.returncode == 0, ran.stdout
    paths = script.get("/api/openapi.json")["paths"]
    done -= {("GET", ""), ("GET", "api/openapi.json")}
    assert len(done) == sum(map(len, paths.values())), sorted(done)
