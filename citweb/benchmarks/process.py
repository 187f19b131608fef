"""Runs the campaign in a folder, and prints its progress as lines of JSON.

It stops when its standard input closes, so it cannot outlive the server or worker that started it.
"""

import json
import os
import signal
import sys
from _thread import interrupt_main
from pathlib import Path
from threading import Thread

from citengine import CitError
from citengine.campaigns import Campaign, run
from citengine.wording import counted


def main() -> None:
    # Only this function may write to the server, whatever a generator prints as it loads.
    server = os.fdopen(os.dup(1), "w", buffering=1)
    os.dup2(2, 1)

    def tell(**fields: object) -> None:
        print(json.dumps(fields), file=server)

    # A server that was started in the background passes on an order to ignore this signal.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        Thread(target=_stop_at_end_of_input, daemon=True).start()
        campaign = Campaign(Path(sys.argv[1]))
        run(
            campaign,
            on_step=lambda step: tell(**step._asdict()),
            on_chosen=lambda chosen: tell(summary=_summary(campaign, len(chosen))),
        )
        tell(status="done")
    except CitError as error:
        tell(status="failed", problem=str(error))
    except (KeyboardInterrupt, BrokenPipeError):
        os._exit(1)
    except OSError as error:
        tell(status="failed", problem=f"The campaign's folder failed: {error.strerror}.")
    finally:
        # The server answers the last line by closing the input.
        signal.signal(signal.SIGINT, signal.SIG_IGN)


def _summary(campaign: Campaign, chosen: int) -> str:
    left_out = f" ({others:,} left out)" if (others := len(campaign.models) - chosen) else ""
    return f"{', '.join(campaign.plan.generators)} on {counted(chosen, 'model')}{left_out}"


def _stop_at_end_of_input() -> None:
    os.read(0, 1)
    interrupt_main()


if __name__ == "__main__":
    main()
