"""Tables: searched by row, and written as CSV and XLSX."""
