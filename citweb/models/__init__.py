"""What is stored."""

from citweb.models.campaigns import Campaign as Campaign
from citweb.models.coverage import OtherSuite as OtherSuite
from citweb.models.execution import AddedTest as AddedTest
from citweb.models.execution import Outcome as Outcome
from citweb.models.execution import Purpose as Purpose
from citweb.models.execution import Round as Round
from citweb.models.execution import Verdict as Verdict
from citweb.models.history import Cause as Cause
from citweb.models.history import Version as Version
from citweb.models.jobs import UNFINISHED as UNFINISHED
from citweb.models.jobs import Job as Job
from citweb.models.jobs import Status as Status
from citweb.models.projects import PARTS as PARTS
from citweb.models.projects import Part as Part
from citweb.models.projects import Project as Project
from citweb.models.projects import Role as Role
from citweb.models.projects import Seeds as Seeds
from citweb.models.projects import Share as Share
from citweb.models.projects import SignInAttempt as SignInAttempt
from citweb.models.projects import no_seeds as no_seeds
from citweb.models.runs import SHRINK_SECONDS as SHRINK_SECONDS
from citweb.models.runs import Run as Run
from citweb.models.runs import RunKind as RunKind
from citweb.models.runs import Shape as Shape
from citweb.models.runs import Sighting as Sighting
from citweb.models.runs import Snapshot as Snapshot
