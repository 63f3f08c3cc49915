"""Pictures attached to screens, drawn with Pillow."""
