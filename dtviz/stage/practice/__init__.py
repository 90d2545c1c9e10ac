"""A practice run as HTML, for the Practise page and the offline lesson."""
