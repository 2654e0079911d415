"""What each fact is worth to club. `python -m server.training club` fits these afresh."""

PARTNERS = (10, 70, 22, 18, 8, 0, 15, 15, -5, 45, -14, 5, -20)
ALONE = (15, 95, 10, 65, 35, 25, 25, 5, 0, 175, -40, 18, -15)
BONEYARD = (10, 100, 18, 45, 35, 15, 35, 10, 0, 45, -35, 20, -30)
CROSS = (12, -45, 0, 80, 50, 100, 10, 10, 0, 0, -10, 35, -10)
