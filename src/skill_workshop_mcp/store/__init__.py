"""What is kept on this machine: proposals, conversations and usage."""
