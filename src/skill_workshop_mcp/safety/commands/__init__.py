"""Rules about commands and code. A runnable command is never excused by the words around it."""
