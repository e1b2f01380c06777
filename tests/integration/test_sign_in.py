"""Who is served without accounts, and how sessions, tokens and accounts end."""

import os
import subprocess
import time
from urllib.parse import urlsplit

import pytest
import requests
from support.setups import LIGHT

from benchmarks.site import Site

PASSWORD = "correct horse"


@pytest.fixture(scope="module")
def alone(tmp_path_factory, services):
    with Site(tmp_path_factory.mktemp("alone"), LIGHT, services) as site:
        site.serve()
        yield site


@pytest.mark.parametrize(
    "headers",
    [
        {"Host": "example.org"},
        {"X-Forwarded-For": "127.0.0.9"},
        {"Origin": "http://localhost:1"},
        {"Sec-Fetch-Site": "cross-site"},
    ],
)
def test_without_accounts_no_other_site_or_proxy_is_served(alone, headers):
    address = f"{alone.address}/status/resume"
    assert alone.web.post(address, headers=headers).status_code == 403
    assert alone.web.post(address).status_code == 200


@pytest.mark.skipif(os.geteuid() != 0, reason="only root can be another user")
def test_without_accounts_no_other_user_of_the_machine_is_served(alone):
    def status_for(user, path):
        script = (
            f"exec 3<>/dev/tcp/127.0.0.1/{urlsplit(alone.address).port}; "
            f"printf 'GET {path} HTTP/1.0\\r\\nHost: localhost\\r\\n\\r\\n' >&3; head -n1 <&3"
        )
        return int(subprocess.check_output(["bash", "-c", script], user=user, cwd="/").split()[1])

    assert [status_for(user, "/api/search") for user in (0, 65534)] == [200, 403]
    assert status_for(65534, "/healthz") == 200


def test_listening_elsewhere_needs_accounts(site):
    assert "needs accounts" in site.run("serve", "--host", "0.0.0.0", "--port", 0, code=2).stderr


def test_groups_need_commas(tmp_path):
    site, typed = Site(tmp_path), f"{PASSWORD}\n"
    refused = site.run("users", "add", "a", "--groups", "legal interns", typed=typed, code=2)
    assert "commas between groups" in refused.stderr
    site.run("users", "add", "b", "--groups", "Legal, interns", typed=typed)
    assert site.run("users", "list").stdout == "b\treader\tinterns,legal\n"


def test_sessions_and_tokens_end_and_nothing_opens_with_the_last_account(site):
    def answer(**more):
        address = f"{site.address}/api/search"
        return requests.get(address, proxies={"http": ""}, **more).status_code

    def sign_in():
        site.web.post(f"{site.address}/sign-in", form, allow_redirects=False)
        return site.web.cookies.get_dict()

    site.configure(f"{LIGHT}[web]\nsession_hours = {5 / 3600}\n")
    site.serve()
    site.run("users", "add", "chief", typed=f"{PASSWORD}\n")
    form = {"name": "chief", "password": PASSWORD}
    cookies = sign_in()
    assert answer(cookies=cookies) == 200
    site.post("/sign-out")
    assert answer(cookies=cookies) == 401
    cookies, ends = sign_in(), time.monotonic() + 5
    assert answer(cookies=cookies) == 200

    bearer = {"Authorization": f"Bearer {site.run('users', 'token', 'chief').stdout.strip()}"}
    time.sleep(max(0, ends - time.monotonic()))
    assert (answer(cookies=cookies), answer(headers=bearer)) == (401, 200)
    site.run("users", "passwd", "chief", typed="another password\n")
    assert answer(headers=bearer) == 401

    site.run("users", "remove", "chief")
    assert answer() == 401
    site.run("users", "off")
    assert answer() == 200


def test_a_store_that_is_cut_to_nothing_opens_nothing(site):
    site.run("users", "add", "chief", typed=f"{PASSWORD}\n")
    site.serve()
    os.truncate(site.data / "store.sqlite", 0)
    assert site.get("/api/search").status_code in (401, 503)
    site.stop()
    assert "outcrop restore" in site.run("serve", "--port", 0, code=2).stderr
