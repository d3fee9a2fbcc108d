"""Reading text and tables as people save and send them."""
