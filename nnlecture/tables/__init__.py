"""From a CSV, TSV or xlsx file to columns of numbers and labels."""
