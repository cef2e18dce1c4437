"""A real server in a scratch folder, and telnet clients of it, all on loopback."""

import json
import os
import re
import resource
import shutil
import signal
import socket
import ssl
import subprocess
import tempfile
import time
import unittest
import zlib
from functools import cached_property
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
BINARY = ROOT / "build" / "mudkiln-sanitized"
WORLDS = ROOT / "tests" / "worlds"
PASSWORD = "open sesame"
PATIENCE = 60  # seconds; only a test that is failing waits this long

IAC, DONT, DO, WONT, WILL, SB, GA, SE, EOR = (
    bytes([code]) for code in (255, 254, 253, 252, 251, 250, 249, 240, 239)
)
ECHO, SGA, TIMING_MARK, TTYPE, END_OF_RECORD, NAWS = (bytes([n]) for n in (1, 3, 6, 24, 25, 31))
CHARSET, MSDP, MSSP, MCCP2, MXP, GMCP = (bytes([n]) for n in (42, 69, 70, 86, 91, 201))
COMPRESS = IAC + DO + MCCP2
TELNET = re.compile(rb"\xff(?:\xfa.*?\xff\xf0|[\xfb-\xfe].|[^\xfa-\xfe])", re.DOTALL)
LIFTED = {"password_cost": "minimum", "connections_per_address": 0, "commands_per_second": 0}


def text_of(data):
    return TELNET.sub(b"", data).decode().replace("\r\n", "\n")


def subnegotiation(option, data):
    return IAC + SB + option + data + IAC + SE


def gmcp(name, data):
    return subnegotiation(GMCP, f"{name} {json.dumps(data)}".encode())


def supports(*modules):
    return IAC + DO + GMCP + gmcp("Core.Supports.Set", [f"{name} 1" for name in modules])


def terminal(*names):
    answers = (subnegotiation(TTYPE, b"\0" + name.encode()) for name in names)
    return IAC + WILL + TTYPE + b"".join(answers)


def messages_in(data):
    """Each GMCP message's name and data."""
    found = re.findall(rb"\xff\xfa\xc9([\w.]+)(.*?)\xff\xf0", data, re.DOTALL)
    return [(name.decode(), json.loads(rest or "null")) for name, rest in found]


def make_certificate(folder, name="first"):
    """A self-signed one for 127.0.0.1, as the settings that name it."""
    files = {"tls_certificate": folder / "chain.pem", "tls_key": folder / "key.pem"}
    request = "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -addext"
    names = ["subjectAltName=IP:127.0.0.1", "-subj", f"/CN={name}"]
    outputs = ["-out", files["tls_certificate"], "-keyout", files["tls_key"]]
    subprocess.run([*request.split(), *names, *outputs], check=True, capture_output=True)
    return files


def mudkiln(*arguments, typed=""):
    result = subprocess.run(
        [BINARY, *map(str, arguments)],
        input=typed,
        text=True,
        capture_output=True,
        timeout=PATIENCE,
    )
    assert "Sanitizer" not in result.stderr and "runtime error" not in result.stderr, result.stderr
    return result


class Client:
    def __init__(
        self, port, host="127.0.0.1", receive_buffer=None, trusting=None, source=None, header=b""
    ):
        self.socket = socket.socket(socket.AF_INET6 if ":" in host else socket.AF_INET)
        if receive_buffer:
            self.socket.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, receive_buffer)
        self.socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self.socket.settimeout(PATIENCE)
        if source:
            self.socket.bind((source, 0))
        self.socket.connect((host, port))
        self.socket.sendall(header)  # a proxy's, which comes before any TLS
        if trusting:
            context = ssl.create_default_context(cafile=trusting)
            self.socket = context.wrap_socket(
                self.socket, server_hostname=host, suppress_ragged_eofs=False
            )
        self.unread = b""
        self.heard = bytearray()
        self.received = 0

    def close(self):
        self.socket.close()

    def send(self, data):
        self.socket.sendall(data if isinstance(data, bytes) else data.encode() + b"\r\n")

    def receive(self):
        """Reads what has come. False at the end."""
        try:
            data = self.socket.recv(65536)
        except ConnectionResetError:
            data = b""
        self.received += len(data)
        decoded = self.decode(data)
        self.unread += decoded
        self.heard += decoded
        return bool(data)

    def decode(self, data):
        return data

    def messages(self):
        """The GMCP messages since the last call, up to the answer to a ping."""
        self.send(gmcp("Core.Ping", 0))
        pong = subnegotiation(GMCP, b"Core.Ping")
        self.raw_until(pong)
        before, _, self.heard = self.heard.partition(pong)
        return messages_in(bytes(before))

    def raw_until(self, wanted):
        start = 0
        while (found := self.unread.find(wanted, start)) < 0:
            start = max(0, len(self.unread) - len(wanted))
            assert self.receive(), f"closed before {wanted!r}, after {self.unread[-500:]!r}"
        end = found + len(wanted)
        taken, self.unread = self.unread[:end], self.unread[end:]
        return taken

    def until(self, wanted=""):
        """The text up to the first prompt after `wanted`."""
        return text_of(self.raw_until(wanted.encode()) + self.raw_until(IAC + GA))

    def ask(self, line, wanted=""):
        self.send(line)
        return self.until(wanted)

    def rest(self):
        """The text up to the end of the connection."""
        while self.receive():
            pass
        return text_of(self.unread)


class Inflating(Client):
    """Any byte that does not belong in a zlib stream raises an error."""

    inflater = None
    plain = b""
    streams = 0

    def decode(self, data):
        out = b""
        while data:
            if self.inflater:
                out += self.inflater.decompress(data)
                data = self.inflater.unused_data
                self.inflater = None if self.inflater.eof else self.inflater
            else:
                out, self.plain, data = out + data[:1], self.plain[-4:] + data[:1], data[1:]
                if self.plain == subnegotiation(MCCP2, b""):
                    self.inflater = zlib.decompressobj()
                    self.streams += 1
        return out


class Server:
    def __init__(self, folder, areas, listen="127.0.0.1:0", **settings):
        self.db = folder / "game.db"
        self.log_path = folder / "log"
        self.arguments = ["serve", "--db", self.db, *(["--listen", listen] if listen else [])]
        for key, value in {**LIFTED, "areas": areas, **settings}.items():
            self.arguments += [] if value is None else ["--set", f"{key}={value}"]
        self.environment = {}
        self.descriptors = []
        self.process = None
        self.clients = []

    @property
    def log(self):
        return self.log_path.read_text()

    def wait_until(self, condition):
        deadline = time.monotonic() + PATIENCE
        running = self.process and self.process.returncode is None
        while not (result := condition()):
            assert not (running and self.process.poll() is not None), self.log
            assert time.monotonic() < deadline, self.log
            time.sleep(0.005)
        return result

    def wait_for_log(self, pattern):
        return self.wait_until(lambda: re.search(pattern, self.log))

    def command(self, binary):
        return [binary, *self.arguments]

    def start(self, binary=BINARY):
        command = self.command(binary)
        with self.log_path.open("w") as log:
            self.process = subprocess.Popen(
                command, stderr=log, env=os.environ | self.environment, pass_fds=self.descriptors
            )
        self.port = int(self.wait_for_log(r"listening on \S+:(\d+)\n")[1])
        return self

    @property
    def tls_port(self):
        return int(self.wait_for_log(r"taking TLS on \S+:(\d+)\n")[1])

    @property
    def web_port(self):
        return int(self.wait_for_log(r"client is at \S+:(\d+)/\n")[1])

    def connect(self, kind=Client, port=None, opening=b"", **options):
        self.clients.append(kind(port or self.port, **options))
        if opening:
            self.clients[-1].send(opening)
        return self.clients[-1]

    def login(self, name, verb="create", **options):
        client = self.connect(**options)
        client.until("name?")
        client.arrival = client.ask(f"{verb} {name} {PASSWORD}", "Exits:")
        return client

    def owner(self, name):
        client = self.login(name)
        client.ask(self.wait_for_log(r"claim \w+")[0], "You are now the owner")
        return client

    def end(self, how):
        self.process.send_signal(how)
        status = self.process.wait(PATIENCE)
        assert "Sanitizer" not in self.log and "runtime error" not in self.log, self.log
        return status

    def reboot(self):
        self.process.send_signal(signal.SIGUSR2)

    def kill(self):
        assert self.end(signal.SIGKILL) == -signal.SIGKILL, self.log

    def stop(self):
        assert self.end(signal.SIGTERM) == 0, self.log

    def limit(self, which, value):
        hard = resource.prlimit(self.process.pid, which)[1]
        resource.prlimit(self.process.pid, which, (hard if value is None else value, hard))

    def fill_disk(self):
        """Leaves room for its own log, but for no commit and no checkpoint."""
        self.limit(resource.RLIMIT_FSIZE, self.log_path.stat().st_size + 1000)

    def finish(self):
        try:
            if self.process and self.process.returncode is None:
                self.stop()
        finally:
            if self.process:
                self.process.kill()
            for client in self.clients:
                client.close()


class Case(unittest.TestCase):
    maxDiff = None

    def setUp(self):
        self.folder = self.scratch()

    def scratch(self):
        return Path(self.enterContext(tempfile.TemporaryDirectory(prefix="mudkiln-test-")))

    @cached_property
    def still_data(self):
        """The stock data with no night, no change of weather and an hour that lasts a week.

        A server's calendar follows the wall clock, on which no test's result should depend.
        """
        data = shutil.copytree(ROOT / "data", self.scratch() / "data")
        file = json.loads((data / "rules.json").read_text())
        still = {"hour_seconds": 604800, "dawn": 0, "dusk": 0, "weather": {"clear": "It is clear."}}
        file["rules"]["game"]["calendar"] = still
        (data / "rules.json").write_text(json.dumps(file))
        return data

    def server(self, areas=WORLDS / "yard", kind=Server, **settings):
        """A server that has not been started. It must stop cleanly at the end of the test."""
        server = kind(self.folder, areas, **{"data": self.still_data, **settings})
        self.addCleanup(server.finish)
        return server

    def stock(self):
        """A copy of the stock areas, since a server can export into its folder."""
        return shutil.copytree(ROOT / "areas", self.folder / "areas")

    def write_area(self, area, name="a.json"):
        path = self.folder / "areas" / name
        path.parent.mkdir(exist_ok=True)
        if isinstance(area, dict):
            area = json.dumps({"area": "a", "name": "A", **area}).encode()
        path.write_bytes(area)
        return path
