// The form view of the model.
