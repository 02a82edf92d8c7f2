"""Pictures and animations. Only `axes`, `style`, `explorer` and the plots import matplotlib."""
