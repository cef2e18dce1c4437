"""A server under as much of a service manager as sd_notify(3) and sd_listen_fds(3) describe."""

import fcntl
import os
import socket
import sys
import threading

import harness as h

FIRST = 3  # SD_LISTEN_FDS_START


class Supervised(h.Server):
    def __init__(self, folder, areas, **settings):
        super().__init__(folder, areas, **settings)
        self.inbox = socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM)
        self.inbox.bind(str(folder / "notify"))
        self.environment = {"NOTIFY_SOCKET": str(folder / "notify"), "WATCHDOG_USEC": "300000"}
        self.activated = []  # of (name, descriptor), as from a socket unit
        self.store = []  # likewise
        self.messages = []
        self.reader = threading.Thread(target=self.read_messages)
        self.reader.start()

    def read_messages(self):
        while True:
            data, descriptors, _, _ = socket.recv_fds(self.inbox, 4096, 16)
            message = dict(line.split("=", 1) for line in data.decode().splitlines())
            if "END" in message:
                return
            if message.get("FDSTOREREMOVE") == "1":
                self.drop(lambda name: name == message["FDNAME"])
            if message.get("FDSTORE") == "1":
                self.store += [(message["FDNAME"], each) for each in descriptors]
            self.messages.append(message)

    def drop(self, unwanted):
        for entry in [entry for entry in self.store if unwanted(entry[0])]:
            self.store.remove(entry)
            os.close(entry[1])

    def tell(self, message):
        self.inbox.sendto(message.encode(), self.inbox.getsockname())

    def wait_for_message(self, **wanted):
        self.wait_until(lambda: any(wanted.items() <= each.items() for each in self.messages))

    def catch_up(self):
        """Waits until all that has been sent so far is read."""
        self.messages.clear()
        self.tell("MARK=1")
        self.wait_for_message(MARK="1")

    def command(self, binary):
        self.catch_up()
        passed = self.activated + self.store
        self.descriptors = [descriptor for _, descriptor in passed]
        self.environment |= {
            "LISTEN_FDS": str(len(passed)),
            "LISTEN_FDNAMES": ":".join(name for name, _ in passed),
        }
        numbers = ",".join(map(str, self.descriptors))
        return [sys.executable, __file__, numbers, *super().command(binary)]

    def start(self, binary=h.BINARY):
        super().start(binary)
        self.wait_for_message(READY="1")
        return self

    def empty_store(self):
        """As at `systemctl stop`."""
        self.catch_up()
        self.drop(lambda name: True)

    def finish(self):
        try:
            super().finish()
        finally:
            self.tell("END=1")
            self.reader.join()
            self.drop(lambda name: True)
            self.inbox.close()


def become(numbers, command):
    """Puts the descriptors in a row, blocking as systemd leaves them, and runs the command."""
    clear = FIRST + len(numbers)
    copies = [fcntl.fcntl(number, fcntl.F_DUPFD_CLOEXEC, clear) for number in numbers]
    for number in numbers:
        os.close(number)
    for place, copy in enumerate(copies, FIRST):
        os.dup2(copy, place)
        os.set_blocking(place, True)
    os.environ["LISTEN_PID"] = str(os.getpid())
    os.execv(command[0], command)


if __name__ == "__main__":
    become([int(number) for number in sys.argv[1].split(",") if number], sys.argv[2:])
