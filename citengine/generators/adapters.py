"""The five programs that Bombarda, Crippa and Gargantini (2021) compared, called as they did."""

from citengine.generators.programs import Program

_DECLARE = "Put it on the PATH, or declare its command in generators.toml."

PICT = Program(
    command=("pict",),
    arguments=("{model}", "/o:{strength}"),
    seed_arguments=("/e:{seeds}",),
    model="pict",
    takes=("constraints", "seeds", "mixed strength", "negative values"),
    summary="Microsoft's greedy generator, one test at a time.",
    advice=f"Get it from github.com/microsoft/pict. {_DECLARE}",
)
ACTS = Program(
    options=("-Ddoi={strength}", "-Dmode={mode}", "-Doutput=csv"),
    arguments=("{model}", "{output}"),
    model="acts",
    takes=("constraints", "seeds"),
    summary="NIST's IPOG, parameter by parameter.",
    advice="Get its jar from NIST's Automated Combinatorial Testing for Software project, and "
    'declare it in generators.toml with command = ["java", "-jar", "acts.jar"].',
)
CAGEN = Program(
    command=("fipo-cli",),
    arguments=("--instance", "{model}", "--strength", "{strength}", "--print", "--randomize"),
    model="cagen",
    summary="SBA Research's fast IPOG.",
    advice=f"Get fipo-cli from SBA Research's MATRIS group. {_DECLARE}",
)
CASA = Program(
    command=("casa",),
    arguments=(
        *("--output", "{output}", "--constrain", "{constraints}", "--seed", "{random_seed}"),
        "{model}",
    ),
    model="casa",
    output="numbers",
    summary="Simulated annealing, by Garvin, Cohen and Dwyer.",
    advice=f"github.com/fmselab/ctwedge has it, as 'cover'. {_DECLARE}",
)
MEDICI = Program(
    command=("medici",),
    arguments=("--m", "{model}", "--o", "{output}"),
    model="medici",
    output="numbers",
    summary="Decision diagrams, by Gargantini and Vavassori.",
    advice=f"github.com/fmselab/ctwedge has it for Windows. {_DECLARE}",
)

ADAPTERS = {"pict": PICT, "acts": ACTS, "cagen": CAGEN, "casa": CASA, "medici": MEDICI}
