"""The program as `make install` and `make deb` leave it, away from the checkout."""

import re
import subprocess

import harness as h


def run(*command):
    result = subprocess.run(command, text=True, stdout=subprocess.PIPE, stderr=subprocess.STDOUT)
    assert result.returncode == 0, result.stdout
    return result.stdout


class Install(h.Case):
    def install(self):
        run("make", "-C", h.ROOT, "install", f"PREFIX={self.folder}/usr")
        return self.folder / "usr"

    def test_the_package_unpacked_elsewhere_is_played(self):
        run("make", "-C", h.ROOT, "deb")
        (package,) = h.ROOT.glob("build/deb/*.deb")
        run("lintian", "--fail-on", "error,warning", package)
        run("dpkg-deb", "--raw-extract", package, self.folder / "root")
        root = self.folder / "root"
        self.assertEqual((root / "DEBIAN/conffiles").read_text(), "/etc/mudkiln/mudkiln.conf\n")
        self.assertIn("libsqlite3-0 (>= 3.37)", (root / "DEBIAN/control").read_text())
        self.assertRegex((root / "DEBIAN/control").read_text(), "Depends: .*ssl-cert")
        self.assertIn("m mudkiln ssl-cert", (root / "usr/lib/sysusers.d/mudkiln.conf").read_text())
        config = root / "etc/mudkiln/mudkiln.conf"
        self.assertRegex(
            config.read_text(), r"(?s)\ntls_listen = \*:4443\n.*snakeoil.pem\n.*snakeoil.key\n"
        )
        files = h.make_certificate(self.folder)
        server = self.server(None, local=self.folder, tls_listen="127.0.0.1:0", **files)
        server.arguments += ["--config", config]
        server.start(root / "usr/bin/mudkiln")
        ana = server.login("Ana", port=server.tls_port, trusting=files["tls_certificate"])
        ana.ask("north")
        self.assertIn("You have learnt brewing", ana.ask("read slate"))

    def test_an_upgrade_keeps_the_settings_areas_and_edits(self):
        prefix = self.install()
        config = prefix / "etc/mudkiln/mudkiln.conf"
        config.write_text(f"local = {self.folder}\nstart_room = kilnford:green\n")
        server = self.server(None)
        server.arguments += ["--config", config]
        ana = server.start(prefix / "bin/mudkiln").owner("Ana")
        for line in ("redit", "name Exported", "aedit create mine", "done"):
            ana.ask(line)
        ana.ask("export all", "Wrote")
        for line in ("aedit marlbeck", "name Edited", "done"):
            ana.ask(line)
        self.install()
        stock = prefix / "share/mudkiln/areas/marlbeck.json"
        stock.write_text(
            stock.read_text().replace('"items": {', '"items": {"novelty": {"name": "N"},')
        )
        ana.ask("reboot", "is back")
        self.assertIn(f"local = {self.folder}", config.read_text())
        self.assertEqual({path.stem for path in self.folder.glob("areas/*")}, {"kilnford", "mine"})
        self.assertIn("Exported", ana.ask("look"))
        self.assertRegex(ana.ask("alist"), "marlbeck: Edited\n  mine")
        self.assertIn("marlbeck:novelty", ana.ask("find novelty"))
        config.write_text("local = /no/such/folder")
        self.assertIn("Nothing was reloaded", ana.ask("reload"))

    def test_the_units_are_sound_and_hardened(self):
        units = sorted((self.install() / "lib/systemd/system").iterdir())
        manuals = f"MANPATH={self.folder}/usr/share/man"
        self.assertEqual(
            (len(units), run("env", manuals, "systemd-analyze", "verify", *units)), (6, "")
        )
        # Inside the sandbox, the reload could not see the server's process.
        service = (self.folder / "usr/lib/systemd/system/mudkiln.service").read_text()
        self.assertIn("\nExecReload=+", service)
        for unit in (unit for unit in units if unit.suffix == ".service"):
            run("systemd-analyze", "security", "--offline=true", "--threshold=20", unit)

    def test_the_shell_completes_subcommands_and_their_options(self):
        prefix = self.install()
        script = f"""
            . {prefix}/share/bash-completion/completions/mudkiln
            COMP_WORDS=({prefix}/bin/mudkiln "$@") COMP_CWORD=$#
            _mudkiln "$COMP_WORDS" "${{COMP_WORDS[-1]}}" "${{COMP_WORDS[-2]}}"
            echo "${{COMPREPLY[@]}}"
        """
        for words, expected in [
            ("res", "restore"),
            ("import --ga", "--game"),
            ("account add Bo --role o", "owner"),
        ]:
            self.assertEqual(run("bash", "-c", script, "bash", *words.split()), expected + "\n")

    def test_setup_installs_only_what_its_goals_need(self):
        def packages(*goals):
            return run("make", "-C", h.ROOT, "--dry-run", "setup", *goals).split("; then")[1]

        self.assertNotRegex(packages("run"), "chromium|clang|node|python|debhelper")
        self.assertIn("libevent-dev", packages("run"))
        self.assertIn("debhelper", packages("deb"))

    def test_the_manual_and_the_settings_file_leave_nothing_out(self):
        prefix = self.install()
        manual = run("man", "--warnings", "--nh", "-l", prefix / "share/man/man1/mudkiln.1")
        self.assertNotRegex(manual, "warning:|@")
        for name in re.findall(r"^  (\w+)", h.mudkiln("--help").stdout, re.M):
            self.assertRegex(manual, f"\n +{name}\\b")
        table = h.mudkiln("reference").stdout.split("\n## ")[1]
        defaults = dict(re.findall(r"^\| `(\w+)` \|[^|]*\| `?([^|`]*?)`? ?\|", table, re.M))
        config = (prefix / "etc/mudkiln/mudkiln.conf").read_text()
        self.assertEqual(set(re.findall(r"^#?(\w+) =", config, re.M)), set(defaults))
        for name, value in re.findall(r"^#(\w+) = ?(.*)", config, re.M):
            self.assertEqual(value, defaults[name], name)
