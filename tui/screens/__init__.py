"""The screens: the fight, its replay, and the players' view."""
