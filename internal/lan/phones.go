package lan

import "strings"

// ForPhones makes an address, which has no fragment, open in a phone's own browser when it is
// tapped or scanned in LINE. LINE's built-in browser cannot download or print, and a pad's taps
// that were stored in it would be missing in the other.
func ForPhones(address string) string {
	const parameter = "openExternalBrowser=1"
	if strings.Contains(address, "?") {
		return address + "&" + parameter
	}
	return address + "?" + parameter
}
