"""A network between the bridge and the broker that can be cut, or stalled and then healed."""

import selectors
import socket
import threading
from contextlib import suppress


class Link:
    def __init__(self, broker_port):
        self._broker = ("127.0.0.1", broker_port)
        self._listener = socket.create_server(("127.0.0.1", 0))
        self.port = self._listener.getsockname()[1]
        self.stalled = threading.Lock()
        """Nothing passes while this is held. What was sent meanwhile is delivered afterwards."""
        self.plugged = True
        self._ends = []
        self._closed = False
        self._thread = threading.Thread(target=self._carry)

    def __enter__(self):
        self._thread.start()
        return self

    def __exit__(self, *_):
        self._closed = True
        self._thread.join()
        for end in [self._listener, *self._ends]:
            end.close()

    def cut(self):
        for end in list(self._ends):
            with suppress(OSError):
                end.shutdown(socket.SHUT_RDWR)

    def _carry(self):
        with selectors.DefaultSelector() as selector:
            selector.register(self._listener, selectors.EVENT_READ)
            while not self._closed:
                for key, _ in selector.select(0.05):
                    with self.stalled:
                        if key.data is None:
                            self._accept(selector)
                        else:
                            self._pass(selector, key.fileobj, key.data)

    def _accept(self, selector):
        near, far = self._listener.accept()[0], socket.socket()
        if not self.plugged or far.connect_ex(self._broker):
            near.close()
            far.close()
            return
        for end, other in [(near, far), (far, near)]:
            end.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            selector.register(end, selectors.EVENT_READ, other)
            self._ends.append(end)

    def _pass(self, selector, end, other):
        with suppress(OSError):
            if data := end.recv(2**16):
                other.sendall(data)
                return
        for each in (end, other):
            if each in self._ends:
                selector.unregister(each)
                self._ends.remove(each)
                each.close()
