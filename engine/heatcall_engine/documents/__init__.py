"""Reading what people write: bytes to text, text to data, data to checked values."""
