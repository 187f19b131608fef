"""An IDE in the browser for combinatorial test design, on `citengine`."""
