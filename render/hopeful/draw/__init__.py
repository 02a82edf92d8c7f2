"""Pictures and animations. Rasters and films are made without importing matplotlib."""
