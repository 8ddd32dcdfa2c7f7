#!/usr/bin/env python3
"""fetch_test.py FAIRWAY: imports from a stand-in for an HA pair of ResourceManagers, on loopback."""

import json
import os
import subprocess
import sys
import tempfile
import threading
import unittest
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

FAIRWAY = sys.argv.pop(1)
NODE = {"id": "w:1", "nodeHostName": "w", "usedMemoryMB": 0, "availMemoryMB": 8192}
QUEUES = {"queue": [{"queueName": "etl", "capacity": 100}]}
REPLIES = {
    "/ws/v1/cluster/info": {"clusterInfo": {"resourceManagerVersion": "3.3.6"}},
    "/ws/v1/cluster/nodes": {"nodes": {"node": [NODE]}},
    "/ws/v1/cluster/get-node-labels": {},
    "/ws/v1/cluster/scheduler": {"scheduler": {"schedulerInfo": {"queueName": "root", "queues": QUEUES}}},
    "/ws/v1/cluster/apps": {"apps": None},
    "/conf?format=json": {"properties": [{"key": "yarn.scheduler.minimum-allocation-mb", "value": "512"}]},
}


class Manager(BaseHTTPRequestHandler):
    def do_GET(self):
        role, _, path = self.path[1:].partition("/")
        reply = REPLIES.get("/" + path)
        self.send_response({"standby": 307, "locked": 401}.get(role, 400 if reply is None else 200))
        self.send_header("Location", "/active/" + path)
        self.end_headers()
        self.wfile.write(json.dumps(reply).encode())

    def log_message(self, *_):
        pass


class FetchTest(unittest.TestCase):
    def setUp(self):
        server = ThreadingHTTPServer(("127.0.0.1", 0), Manager)
        threading.Thread(target=server.serve_forever, daemon=True).start()
        self.addCleanup(server.server_close)
        self.addCleanup(server.shutdown)
        self.url = f"http://127.0.0.1:{server.server_port}"

    def fairway_import(self, *arguments):
        environment = os.environ | {"no_proxy": "127.0.0.1"}
        return subprocess.run([FAIRWAY, "import", *arguments], env=environment, capture_output=True, text=True, check=False)

    def test_a_standby_leads_to_the_active_manager_and_saved_replies_give_the_same(self):
        with tempfile.TemporaryDirectory() as folder:
            fetched = self.fairway_import(self.url + "/standby/cluster/apps", "--save", folder)
            self.assertEqual(fetched.returncode, 0, fetched.stderr)
            for words in ('release: "3.3"', "etl:", "minimum-allocation-mb: 512"):
                self.assertIn(words, fetched.stdout)
            self.assertIn("scheduler-conf, which this ResourceManager does not offer", fetched.stderr)
            self.assertTrue((Path(folder) / "nodes.json").exists())
            again = self.fairway_import(folder)
            self.assertEqual(again.stdout.partition("version:")[2], fetched.stdout.partition("version:")[2])

    def test_a_refusal_names_the_next_step_and_not_the_password(self):
        result = self.fairway_import(self.url.replace("//", "//ann:secret@") + "/locked")
        self.assertEqual(result.returncode, 2)
        self.assertIn("kinit", result.stderr)
        self.assertNotIn("secret", result.stderr)


if __name__ == "__main__":
    unittest.main()
