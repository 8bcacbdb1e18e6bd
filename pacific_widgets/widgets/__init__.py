"""Panel and Bokeh views. They only watch the model and call its methods."""
