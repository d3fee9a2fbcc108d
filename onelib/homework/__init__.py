"""A student's answers: how they are judged and kept, the file that is handed in, and marking a class's files."""
