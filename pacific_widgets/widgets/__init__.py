"""The Panel, Bokeh and ipywidgets hosts, served seats, and the page's scripts and styles."""
