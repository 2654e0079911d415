"""Who I am at every table, club and event: a name, a face and a flag."""

SCREENS = {"face": "face_maker:FaceMaker"}
