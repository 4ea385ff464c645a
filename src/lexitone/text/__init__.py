"""Languages, quotation spans and words. Imports no sibling package."""
