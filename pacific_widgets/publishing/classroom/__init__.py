"""A site served to a room of phones, with their answers on a page for the teacher."""
