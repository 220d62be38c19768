"""A rendered lecture in the forms that courses use: slides, and questions for Moodle."""
