"""The career: its map, its matches, the rating, the weekly cup and the shelf of trophies."""

SCREENS = {
    "career": "map:CareerMap",
    "place": "place:Place",
    "stage": "table:StageTable",
    "rating": "rating:MyRating",
    "cup": "cup:WeeklyCup",
    "trophies": "shelf:Shelf",
}
