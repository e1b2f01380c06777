// The scripts' own words in the page's language, with the same calls as in Python.

const WORDS = JSON.parse(document.getElementById("words").textContent);
const LANGUAGE = document.documentElement.lang;

function filledIn(text, values) {
  return text.replace(/%\((\w+)\)[sd]|%%/g, (_whole, name) => {
    const value = name ? values[name] : "%";
    return typeof value === "number" ? value.toLocaleString(LANGUAGE) : value;
  });
}

function gettext(text, values = {}) {
  return filledIn(WORDS[text] ?? text, values);
}

function ngettext(one, many, num, values = {}) {
  const forms = WORDS[one] ?? [one, many];
  return filledIn(forms[new Intl.PluralRules(LANGUAGE).select(num) === "one" ? 0 : 1] || many, { num, ...values });
}
