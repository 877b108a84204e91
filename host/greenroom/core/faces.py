"""What artists and riggers call each face."""

#: Best first.
FACE_WORDS = {
    "happy": ("happy", "smile", "smiling", "joy", "laugh", "laughing", "excited"),
    "smug": ("smug", "smirk", "sly"),
    "sad": ("sad", "sadness", "cry", "crying", "tears"),
    "angry": ("angry", "anger", "mad", "annoyed"),
    "surprised": ("surprised", "surprise", "shock", "shocked"),
    "scared": ("scared", "fear", "afraid", "panic", "nervous"),
}
