"""Logic put to work in NLP."""
