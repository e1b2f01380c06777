// The scripts' own words in the page's language, with the same calls as in Python.

const WORDS = JSON.parse(document.getElementById("words").textContent);
const LANGUAGE = document.documentElement.lang;

// As search_ui/languages/formats.py writes it: a point is always the decimal sign.
function shownNumber(value) {
  return value.toLocaleString("en").replaceAll(",", LANGUAGE === "en" ? "," : "\u202f");
}

function filledIn(text, values) {
  return text.replace(/%\((\w+)\)[sd]|%%/g, (_whole, name) => {
    const value = name ? values[name] : "%";
    return typeof value === "number" ? shownNumber(value) : value;
  });
}

function gettext(text, values = {}) {
  return filledIn([WORDS[text]].flat()[0] || text, values);
}

function ngettext(one, many, num, values = {}) {
  const form = new Intl.PluralRules(LANGUAGE).select(num) === "one" ? 0 : 1;
  return filledIn(WORDS[one]?.[form] || [one, many][form], { num, ...values });
}
