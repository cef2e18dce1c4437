"""The web port, as a program meets it."""

import http.client
import ssl

import harness as h

KEY, PROOF = "dGhlIHNhbXBsZSBub25jZQ==", "s3pPLMBiTxaQ9kYGzzhZRbK+xOo="  # from RFC 6455
TEXT, BINARY, CLOSE, PING, PONG = 1, 2, 8, 9, 10


def frame(payload, opcode=BINARY, last=True):
    """The mask is of zeros."""
    size = len(payload)
    length = bytes([128 + size]) if size < 126 else b"\xfe" + size.to_bytes(2, "big")
    return bytes([128 * last + opcode]) + length + bytes(4) + payload


class Socket(h.Client):
    def __init__(self, port, headers=(), early=b"", **options):
        super().__init__(port, **options)
        lines = ["GET /play HTTP/1.1", f"Host: 127.0.0.1:{port}", *headers, "Upgrade: WebSocket"]
        lines += ["Connection: keep-alive, Upgrade", "Sec-WebSocket-Version: 13"]
        super().send("\r\n".join([*lines, f"Sec-WebSocket-Key: {KEY}", "", ""]).encode() + early)
        self.head = self.frames = b""
        self.controls = []
        while not self.head.endswith(b"\r\n\r\n"):
            self.head += (byte := self.socket.recv(1))
            assert byte, self.head
        self.status = int(self.head.split()[1])

    def send(self, data):
        super().send(frame(data if isinstance(data, bytes) else data.encode() + b"\r\n"))

    def decode(self, data):
        self.frames += data
        out = b""
        while len(self.frames) >= 2:
            long = self.frames[1] == 126
            start = 4 if long else 2
            end = start + (int.from_bytes(self.frames[2:4], "big") if long else self.frames[1])
            if len(self.frames) < end:
                break
            opcode, payload = self.frames[0] & 15, self.frames[start:end]
            self.frames = self.frames[end:]
            out += payload if opcode == BINARY else b""
            self.controls += [] if opcode == BINARY else [(opcode, payload)]
        return out


class Web(h.Case):
    def start(self, **settings):
        self.game = self.server(web_listen="127.0.0.1:0", **settings).start()

    def get(self, path, method="GET", trusting=None, headers=()):
        place = ("127.0.0.1", self.game.web_port)
        connection = (
            http.client.HTTPSConnection(*place, context=ssl.create_default_context(cafile=trusting))
            if trusting
            else http.client.HTTPConnection(*place)
        )
        self.addCleanup(connection.close)
        connection.request(method, path, headers=dict(headers))
        reply = connection.getresponse()
        return reply.status, reply.headers, reply.read()

    def open(self, *headers, **options):
        return self.game.connect(Socket, self.game.web_port, headers=headers, **options)

    def login(self, name, **options):
        return self.game.login(name, kind=Socket, port=self.game.web_port, **options)

    def test_only_the_pages_files_are_served(self):
        (self.folder / "data/web").mkdir(parents=True)
        (self.folder / "data/web/style.css").write_text("/* mine */")
        (self.folder / "data/secret.js").write_text("secret")
        self.start(local=self.folder)
        status, headers, page = self.get("/?from=list")
        self.assertEqual((status, page), (200, (h.ROOT / "data/web/index.html").read_bytes()))
        self.assertIn("default-src 'self'", headers["Content-Security-Policy"])
        self.assertEqual(self.get("/style.css")[2], b"/* mine */")
        self.assertEqual(self.get("/sounds/chime.wav")[1]["Content-Type"], "audio/wav")
        for path in ("/../secret.js", "/%2e%2e/secret.js", "/jsconfig.json", "/sounds", "/no.js"):
            self.assertEqual(self.get(path)[0], 404, path)
        self.assertNotEqual(self.get("/", "POST")[0], 200)

    def test_a_range_of_a_file_is_served(self):
        self.start()
        path = "/sounds/chime.wav"
        whole = (h.ROOT / f"data/web{path}").read_bytes()
        size, vast = len(whole), "9" * 30

        def part(wanted, **more):
            status, headers, body = self.get(path, headers={"Range": wanted, **more})
            self.assertEqual(headers["Accept-Ranges"], "bytes")
            return status, headers["Content-Range"], body

        for wanted, start, end in (
            ("0-1", 0, 2),
            ("0-", 0, size),
            ("5-5", 5, 6),
            (f"{size - 1}-", size - 1, size),
            (f"10-{size}", 10, size),
            (f"10-{vast}", 10, size),
            ("-3", size - 3, size),
            (f"-{vast}", 0, size),
        ):
            served = (206, f"bytes {start}-{end - 1}/{size}", whole[start:end])
            self.assertEqual(part(f"bytes={wanted}"), served, wanted)
        for wanted in (f"{size}-", f"{vast}-", "-0"):
            self.assertEqual(part(f"bytes={wanted}"), (416, f"bytes */{size}", b""), wanted)
        for ignored in ("bytes=5-2", "bytes=-", "bytes=", "bytes=0-1,4-5", "bytes=a-b", "rows=0-1"):
            self.assertEqual(part(ignored), (200, None, whole), ignored)
        self.assertEqual(part("bytes=0-1", **{"If-Range": '"old"'}), (200, None, whole))

    def test_only_the_sites_that_are_named_can_frame_the_page(self):
        def ancestors():
            return self.get("/")[1]["Content-Security-Policy"].split("frame-ancestors ")[1]

        self.start()
        self.assertEqual(ancestors(), "'none'")
        self.game.stop()
        self.game = self.server(web_listen="127.0.0.1:0", web_embedders="https://example.org")
        self.game.arguments += ["--set", "web_embedders=http://*.example.net:8080"]
        self.game.start()
        self.assertEqual(ancestors(), "https://example.org http://*.example.net:8080")
        self.assertNotIn("X-Frame-Options", self.get("/")[1])
        self.assertEqual(self.open("Origin: https://example.org").status, 403)

    def test_an_embedder_must_be_a_site(self):
        for site in ("*", "example.org", "https://", "https://a.org/page", "https://a.org;x"):
            result = h.mudkiln(*self.server(web_embedders=site).arguments)
            self.assertNotEqual(result.returncode, 0, site)
            self.assertIn("web_embedders: expected a site", result.stderr)

    def test_a_websocket_carries_telnet_however_it_is_framed(self):
        self.start()
        early = frame(b"create Ana ", TEXT, last=False) + frame(b"hi", PING)
        ana = self.open(early=early + frame(b"open sesame\r\n", 0))
        self.assertIn(f"Sec-WebSocket-Accept: {PROOF}\r\n".encode(), ana.head)
        self.assertIn("The Hub", ana.until("Exits:"))
        ana.send("quit")
        ana.rest()
        self.assertEqual(ana.controls, [(PONG, b"hi"), (CLOSE, (1000).to_bytes(2, "big"))])

    def test_the_origin_must_be_ours(self):
        self.start(web_url="https://example.org/mud/")
        for origin, status in (
            (f"http://127.0.0.1:{self.game.web_port}", 101),
            ("https://example.org", 101),
            ("https://example.or", 403),
            ("https://example.org.example.net", 403),
            ("http://127.0.0.1:1", 403),
            ("null", 403),
        ):
            self.assertEqual(self.open(f"Origin: {origin}").status, status, origin)

    def test_only_a_trusted_proxy_says_who_is_asking(self):
        forwarded = ["X-Forwarded-For: 192.0.2.1", "X-Forwarded-For: 192.0.2.2, 192.0.2.3"]
        self.start()
        self.login("Ana", headers=forwarded)
        self.game.wait_for_log("Ana logged in from 127.0.0.1")
        self.game.stop()
        self.start(trusted_proxy="127.0.0.0/8", connections_per_address=1)
        self.login("Bo", headers=forwarded)
        self.game.wait_for_log("Bo logged in from 192.0.2.3")
        self.assertIn("too many connections from your address", self.open(*forwarded).rest())
        self.game.owner("Cy").ask("ban 192.0.2.9", "192.0.2.9")
        self.assertIn("banned", self.open("X-Forwarded-For: 192.0.2.9, 127.0.0.2").until())

    def test_a_bad_frame_or_request_costs_only_its_sender(self):
        self.start()
        ana = self.login("Ana")
        endless = frame(b"x" * 60000, last=False) + frame(b"x" * 60000, 0, last=False)
        unmasked, vast = b"\x82\x01x", b"\x82\xff" + (2**40).to_bytes(8, "big") + bytes(5)
        for bad in (unmasked, vast, endless, frame(b"", 3), frame(b"\xff", TEXT), b"\xff" * 50):
            pest = self.open()
            pest.until("name?")
            pest.socket.sendall(bad)
            pest.rest()
        for bad in (
            b"\x16\x03\x01 nonsense\r\n\r\n",
            b"GET / HTTP/1.1\r\nNever: finished",
            b"GET / HTTP/1.1\r\nX: " + b"x" * 20000 + b"\r\n\r\n",
            b"GET / HTTP/1.1\r\nContent-Length: 999999999\r\n\r\n",
            b"GET / HTTP/1.1\r\nUpgrade: websocket\r\n\r\n",
        ):
            pest = self.game.connect(port=self.game.web_port, opening=bad)
            self.assertNotRegex(pest.rest(), "^HTTP/1.1 [12]")
        self.assertIn("The Hub", ana.ask("look"))

    def test_one_address_cannot_hold_many_unfinished_requests(self):
        self.start()
        ana = self.login("Ana")
        held = [self.game.connect(port=self.game.web_port, opening=b"GET /") for _ in range(65)]
        self.assertEqual(held[-1].rest(), "")
        held[0].send(b" HTTP/1.1\r\n\r\n")
        self.assertIn("200 OK", held[0].rest())
        self.assertIn("The Hub", ana.ask("look"))

    def test_with_a_certificate_it_has_tls_unless_told_not_to(self):
        files = h.make_certificate(self.folder)
        trusted = files["tls_certificate"]
        self.start(**files)
        self.assertEqual(self.get("/", trusting=trusted)[0], 200)
        ana = self.login("Ana", trusting=trusted)
        self.assertIn("The Hub", ana.ask("look"))
        self.game.stop()
        self.assertIn("shutting down", ana.rest())
        self.start(**files, web_tls="off")
        self.assertEqual(self.get("/")[0], 200)
