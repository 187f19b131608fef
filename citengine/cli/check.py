import citengine
from citengine.cli.common import ModelPath, tell
from citengine.errors import counted


def check(model_path: ModelPath) -> None:
    """Check a model, and report its errors and warnings."""
    model = citengine.load_model(model_path)
    warnings = citengine.check(model)
    tell(warnings)
    print(
        f"{model_path}: OK. {counted(len(model.parameters), 'parameter')}, "
        f"{counted(len(model.constraints), 'constraint')}, {counted(len(warnings), 'warning')}."
    )
