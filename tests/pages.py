"""What every page must do, on a phone and on paper."""

A4_PIXELS = 718  # Between margins of 1 cm.


def assert_fits_a_phone_and_a4(page):
    page.set_viewport_size({"width": 360, "height": 800})
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    page.set_viewport_size({"width": A4_PIXELS, "height": 1000})
    page.emulate_media(media="print")
    page.evaluate("dispatchEvent(new Event('beforeprint'))")
    assert not page.locator("details:not([open])").count()
    too_wide = f"[...document.querySelectorAll('table')].filter(t => t.getBoundingClientRect().right > {A4_PIXELS + 1})"
    assert page.evaluate(f"{too_wide}.map(table => table.rows[0].innerText)") == []
