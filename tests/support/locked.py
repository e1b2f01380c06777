import io

import pikepdf
from fpdf import FPDF


def locked_pdf(text, password, revision=4):
    """One page of printed text. Before revision 6, a password is not UTF-8."""
    printed, locked = FPDF(), io.BytesIO()
    printed.add_page()
    printed.set_font("Helvetica", size=14)
    printed.cell(text=text)
    with pikepdf.open(io.BytesIO(printed.output())) as pdf:
        pdf.save(locked, encryption=pikepdf.Encryption(user=password, owner="other", R=revision))
    return locked.getvalue()
