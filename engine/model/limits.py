"""The values a creature can be given, whether typed, pasted or read from a file."""

LONGEST_NAME = 80
MOST_HP = 999_999
HIGHEST_LEVEL = 36
MOST_XP = 9_999_999
FASTEST_MOVE = 9999

# The lowest and the highest.
LEVEL = (0, HIGHEST_LEVEL)
AC = (-20, 40)
ARMOUR = (-9, 10)
THAC0 = (-10, 30)
MORALE = (2, 12)
ABILITY = (1, 25)
XP = (0, MOST_XP)
MOVE = (0, FASTEST_MOVE)
