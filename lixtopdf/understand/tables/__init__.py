"""Tables, found from rulings and white space. `find.find_tables` is the way in."""
