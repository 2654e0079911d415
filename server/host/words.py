"""The host page's text. It is not part of the app, so the app's catalogues do not carry it."""

WORDS = {
    "en": {
        "title": "Knock is running",
        "scan": "Scan to play",
        "wifi": "Join the same Wi-Fi as this computer, then point your phone's camera here.",
        "no_network": "This computer is on no network, so phones cannot reach it. "
        "Join the Wi-Fi, then reload this page.",
        "print": "Print the code",
        "night": "Run a night",
        "night_detail": "Pair the rounds and show the standings. The desk has a QR code of its "
        "own, with which players sign in.",
        "desk": "Open the desk",
        "app": "Open Knock",
        "data": "Your data",
        "data_detail": "Every event, club and match is kept in this file:",
        "backup": "Save a backup",
        "restore": "To go back to a backup, stop Knock, move everything out of that file's "
        "folder, and put the backup there under that file's name.",
        "end": "At the end of the night",
        "end_detail": "Phones cannot reach Knock while it is stopped. Nothing is lost.",
        "stop": "Stop Knock",
        "stop_question": "Stop Knock for the whole room?",
        "stopped": "Knock has stopped. Everything is saved, and you can close this page.",
    },
    "es": {
        "title": "Knock está en marcha",
        "scan": "Escanea para jugar",
        "wifi": "Conéctate al mismo wifi que este ordenador y apunta aquí la cámara del teléfono.",
        "no_network": "Este ordenador no está en ninguna red y los teléfonos no pueden llegar a "
        "él. Conéctalo al wifi y vuelve a cargar esta página.",
        "print": "Imprimir el código",
        "night": "Organiza una noche",
        "night_detail": "Empareja las rondas y muestra la clasificación. La organización tiene su "
        "propio código QR, con el que se apuntan los jugadores.",
        "desk": "Organizar un torneo",
        "app": "Abrir Knock",
        "data": "Tus datos",
        "data_detail": "Todos los torneos, clubes y partidas se guardan en este archivo:",
        "backup": "Guardar una copia",
        "restore": "Para volver a una copia, detén Knock, saca todo de la carpeta de ese archivo "
        "y pon allí la copia con el nombre del archivo.",
        "end": "Al final de la noche",
        "end_detail": "Los teléfonos no llegan a Knock mientras está detenido. No se pierde nada.",
        "stop": "Detener Knock",
        "stop_question": "¿Detener Knock para toda la sala?",
        "stopped": "Knock se ha detenido. Todo está guardado y puedes cerrar esta página.",
    },
}
