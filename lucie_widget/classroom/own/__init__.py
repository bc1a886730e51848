"""Running a student's own search, and telling what it did from the calls that it made."""
