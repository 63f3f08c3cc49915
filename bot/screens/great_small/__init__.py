"""The screens of Great & Small."""
