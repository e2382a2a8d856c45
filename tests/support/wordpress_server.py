"""Debian's WordPress, with a database of its own, on loopback. It runs no cron, and sends no request or mail."""

import contextlib
import json
import os
import shutil
import socket
import subprocess
from pathlib import Path

from servers import Server

SOURCE = Path("/usr/share/wordpress")
_SBIN = os.environ | {"PATH": os.environ["PATH"] + ":/usr/sbin"}
_AS_ROOT = ["--user=root"] * (os.geteuid() == 0)
_CONFIG = """<?php
define('DB_NAME', 'news'); define('DB_USER', 'root'); define('DB_PASSWORD', ''); define('DB_CHARSET', 'utf8mb4');
define('DB_HOST', 'localhost:{socket}');
define('WP_HOME', '{url}'); define('WP_SITEURL', '{url}');
define('WP_ENVIRONMENT_TYPE', 'local');  // application passwords then work without https
define('WP_HTTP_BLOCK_EXTERNAL', true); define('DISABLE_WP_CRON', true); define('AUTOMATIC_UPDATER_DISABLED', true);
define('EMPTY_TRASH_DAYS', file_exists(__DIR__ . '/no-trash') ? 0 : 30);
$table_prefix = 'wp_';
require_once ABSPATH . 'wp-settings.php';
"""
_SILENCE = """<?php
add_filter('pre_http_request', fn() => new WP_Error('blocked'));
add_filter('pre_wp_mail', '__return_false');
"""
_INSTALL = """
require ABSPATH . 'wp-admin/includes/upgrade.php';
wp_install('News', 'administrator', 'desk@news.invalid', true);
update_option('timezone_string', 'Europe/Berlin');
$passwords = [];
foreach (['administrator', 'author', 'contributor', 'subscriber'] as $role) {
    $user = username_exists($role) ?: wp_insert_user(['user_login' => $role, 'user_pass' => 'x', 'role' => $role]);
    $passwords[$role] = WP_Application_Passwords::create_new_application_password($user, ['name' => 'test'])[0];
}
return $passwords;
"""


class MariaDb(Server):
    def __init__(self, folder):
        super().__init__(folder)
        self.env, self.socket = _SBIN, self.folder / "socket"
        self._options = ["--no-defaults", f"--datadir={self.folder / 'data'}", *_AS_ROOT]
        subprocess.run(["mariadb-install-db", *self._options], env=self.env, check=True, capture_output=True)
        (self.folder / "data" / "news").mkdir()

    def command(self):
        return ["mariadbd", *self._options, f"--socket={self.socket}", "--skip-networking", "--skip-grant-tables"]

    def ping(self):
        with socket.socket(socket.AF_UNIX) as probe:
            probe.connect(str(self.socket))
            return probe.recv(1)


class Site(Server):
    """It lies in the subfolder /news. Each user is named after its role."""

    def __init__(self, folder, database):
        super().__init__(folder)
        self.root, self.url = self.folder / "news", f"http://127.0.0.1:{self.port}/news"
        ignore = shutil.ignore_patterns("wp-content", ".htaccess", "js")
        shutil.copytree(SOURCE, self.root, ignore=ignore, ignore_dangling_symlinks=True)
        (self.root / "wp-config.php").write_text(_CONFIG.format(socket=database.socket, url=self.url))
        (self.root / "wp-content" / "mu-plugins").mkdir(parents=True)
        (self.root / "wp-content" / "mu-plugins" / "silence.php").write_text(_SILENCE)
        self.passwords = self.php(_INSTALL, before="define('WP_INSTALLING', true);")

    def command(self):
        return ["php", "-S", f"127.0.0.1:{self.port}"]

    def ping(self):
        socket.create_connection(("127.0.0.1", self.port)).close()
        return True

    def php(self, code, given=None, before=""):
        """Runs code inside WordPress as the administrator. It sees `$given`, and what it returns comes back."""
        script = f"""{before} ob_start(); require '{self.root}/wp-load.php';
            if (!wp_installing()) wp_set_current_user(1);
            $answer = (function ($given) {{ {code} }})(json_decode(stream_get_contents(STDIN), true));
            echo "\\nANSWER", json_encode($answer);"""
        done = subprocess.run(["php", "-r", script], input=json.dumps(given), capture_output=True, encoding="utf-8")
        assert "\nANSWER" in done.stdout, done.stdout + done.stderr[-3000:]
        return json.loads(done.stdout.rpartition("\nANSWER")[2])

    def posts(self):
        """Each row of the table, with what a reader is shown."""
        return self.php("""return array_map(fn($post) => $post->to_array() + [
            'shown_title' => do_shortcode(get_the_title($post)),
            'shown' => apply_filters('the_content', $post->post_content),
            'categories' => wp_get_post_categories($post->ID, ['fields' => 'names']),
        ], get_posts(['post_status' => ['any', 'trash'], 'numberposts' => -1]));""")

    def save(self, **fields):
        """Adds a post, or changes the one with this `ID`."""
        return self.php("return (isset($given['ID']) ? 'wp_update_post' : 'wp_insert_post')(wp_slash($given));", fields)

    def clear(self):
        (self.root / "no-trash").unlink(missing_ok=True)
        self.php("""update_option('permalink_structure', '');
            foreach (get_posts(['post_status' => ['any', 'trash'], 'numberposts' => -1]) as $post)
                wp_delete_post($post->ID, true);""")


@contextlib.contextmanager
def real_wordpress(folder):
    with MariaDb(folder / "db") as database, Site(folder / "www", database) as site:
        yield site
