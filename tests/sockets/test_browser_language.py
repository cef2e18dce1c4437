"""The play page in another language than English."""

import json

import browser
import harness as h
from browser import ENTER, LINE, TAB

SPANISH = {
    "": {"What is your name? ": "¿Cómo te llamas? ", "The Circus": "La Plaza"},
    "command": {
        "create": "crear",
        "language": "idioma",
        "password": "contraseña, clave",
        "north": "norte",
        "wield": "empuñar",
        "list": "lista",
    },
    "page": {
        "Send": "Enviar",
        "Command": "Comando",
        "Carried": "Inventario",
        "Health": "Vida",
        "Sound off": "Sin sonido",
        "resting": "descansando",
        "wielded": "en la mano",
        "You are carrying nothing.": "No llevas nada.",
        "$1, level $2 $3 $4": "Nivel $2: $1, $3 $4",
    },
}


def write_catalogue(path, contexts):
    entries = ['msgid ""\nmsgstr "Content-Type: text/plain; charset=UTF-8\\n"\n']
    for context, texts in contexts.items():
        for pair in texts.items():
            original, text = (json.dumps(each, ensure_ascii=False) for each in pair)
            start = f'msgctxt "{context}"\n' if context else ""
            entries.append(f"{start}msgid {original}\nmsgstr {text}\n")
    path.write_text("\n".join(entries))


class Spanish(browser.Case):
    def open_in_spanish(self):
        for stock in self.still_data.glob("*.po"):
            stock.unlink()
        write_catalogue(self.still_data / "zz.es.po", SPANISH)
        self.serve()
        page = self.visit("about:blank")
        agent = page.evaluate("navigator.userAgent")
        page.emulate("setUserAgentOverride", userAgent=agent, acceptLanguage="es-MX,es")
        page.call("Navigate", url=self.url)
        page.wait_for("¿Cómo te llamas?")
        self.assert_words(page, "es", "Enviar", "Comando", "Sin sonido")
        return page

    def play_in_spanish(self):
        page = self.open_in_spanish()
        page.enter(f"crear Ana {h.PASSWORD}", "La Plaza")
        page.enter("language en", "You are now playing in English")
        page.enter(self.game.wait_for_log(r"claim \w+")[0], "You are now the owner")
        page.enter("language es", "español")
        return page

    def assert_words(self, page, *words):
        shown = "each.lang || each.textContent || each.getAttribute('aria-label')"
        code, send, line, sound = words
        page.expect("html, #sound, #line, #send", [code, sound, line, send], shown)

    def type_of(self, page, line):
        page.evaluate(f"{LINE}.value = ''")
        page.press(line)
        return page.evaluate(f"{LINE}.type")

    def test_the_login_is_in_the_browsers_language_until_another_is_chosen(self):
        page = self.open_in_spanish()
        self.assertEqual(self.type_of(page, "crear Ana"), "text")
        self.assertEqual(self.type_of(page, "crear Ana s"), "password")
        self.assertEqual(self.type_of(page, "idioma en"), "text")
        self.assertEqual(self.type_of(page, "language en"), "text")
        page.press(ENTER)
        page.wait_for("What is your name?")
        self.assert_words(page, "en", "Send", "Command", "Sound off")

    def test_the_panels_change_with_the_language_and_it_outlasts_a_reload(self):
        page = self.play_in_spanish()
        page.enter("rest", "escans")
        page.wait_for("Nivel 1: Ana", "who")
        page.wait_for("descansando", "who")
        page.wait_for("Vida", "gauges")
        page.click("tabs", "Inventario")
        page.wait_for("No llevas nada.", "inv")
        self.assertEqual(page.violations(), [])

        page.enter("language en", "You are now playing in English")
        self.assert_words(page, "en", "Send", "Command", "Sound off")
        page.wait_for("resting", "who")
        page.wait_for("Health", "gauges")
        page.wait_for("You are carrying nothing.", "inv")
        page.wait_for("north", "exits")
        page.wait_for("The Circus", "place")
        page.call("Refresh")
        page.wait_for("Health", "gauges")
        self.assert_words(page, "en", "Send", "Command", "Sound off")

    def test_buttons_show_spanish_and_send_english(self):
        page = self.play_in_spanish()
        page.enter("load item sword", "a sword")
        page.run(
            """const send = WebSocket.prototype.send;
            window.sent = "";
            WebSocket.prototype.send = function (bytes) {
                window.sent += new TextDecoder().decode(bytes);
                send.call(this, bytes);
            };"""
        )
        page.click("exits", "norte")
        page.click("actions", "lista")
        page.click("tabs", "Inventario")
        page.click("inv", "a sword")
        page.click("inv", "empuñar")
        page.wait_for("a sword en la mano", "inv")
        self.assertRegex(page.evaluate("sent"), r"go north\r\n.*list\r\n.*wield #\d+\r\n")
        self.assertEqual(page.each(".echo")[-3:], ["norte", "lista", "empuñar a sword"])

    def test_spanish_commands_are_completed_and_their_passwords_masked(self):
        page = self.play_in_spanish()
        page.press(f"empu{TAB}")
        self.assertEqual(page.evaluate(f"{LINE}.value"), "empuñar")
        for line in ("contraseña x", "contrasena x", "contras x", "Clave x", "password x"):
            self.assertEqual(self.type_of(page, line), "password", line)
        self.assertEqual(self.type_of(page, "con x"), "text")
