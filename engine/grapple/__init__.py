"""Grappling: one file a system, behind the protocol in `system.py`."""
