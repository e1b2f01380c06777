"""What a tenure is granted for. A report that goes to its regulator seldom says so again."""

import re
from typing import Any

GRANTS = {
    r"EPC |CL |CCL |ATP \d+C": ["coal"],
    r"(?:EPP|PEL|PPL|PRL|PDL|PEP|PMP|PEDL) |ATP \d+P|WA-|OCS-": ["oil", "gas"],
    r"EPG ": ["geothermal energy"],
}


def granted_for(permits: Any) -> list[str]:
    """By the permit that the document names most. A plugin's `permits` may have any shape."""
    first = str(permits[0]) if permits and isinstance(permits, list) else ""
    return next((list(sought) for code, sought in GRANTS.items() if re.match(code, first)), [])
