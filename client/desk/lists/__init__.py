"""Taking in a sign-up list at the desk."""
