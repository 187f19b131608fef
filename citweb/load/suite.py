"""Times the Suite tab on 50,000 tests: python -m citweb.load.suite"""

import time
from statistics import median

from citweb.load.installation import installation, until
from citweb.load.visitor import Visitor

_REPEATS = 5
# The first two parameters alone need 224 × 224 tests.
_MODEL = (
    "Model Large\nParameters:\n  a : [1 .. 224]\n  b : [1 .. 224]\n"
    + "".join(f"  p{n} : {{ alpha, beta, gamma, delta, omega }}\n" for n in range(48))
    + "Results:\n  result : if p0 = alpha then Decline otherwise Accept\n"
)
_REQUESTS = {
    "open": "suite/",
    "turn a page": "runs/1/tests/?page=300",
    "filter": "runs/1/tests/?value.p3=beta&result.result=Decline",
    "sort": "runs/1/tests/?sort=-value.p7",
    "search": "runs/1/tests/?search=alpha+decline+199",
}


def main() -> None:
    with installation() as site:
        site.server().wait()
        visitor = Visitor(site.url)
        visitor.start_run(project := visitor.new_project(_MODEL), 2)
        until(lambda: visitor.status(project) not in ("queued", "running"))
        print("request,first_ms,then_median_ms")
        for name, path in _REQUESTS.items():
            elapsed = []
            for _ in range(1 + _REPEATS):
                start = time.perf_counter()
                visitor.read(project + path)
                elapsed.append(1000 * (time.perf_counter() - start))
            print(f"{name},{elapsed[0]:.0f},{median(elapsed[1:]):.0f}")


if __name__ == "__main__":
    main()
