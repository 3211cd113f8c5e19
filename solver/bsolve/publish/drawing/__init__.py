"""Vector drawings. The geometry is plain data (scene.py), which svg.py and pdf.py write out."""
