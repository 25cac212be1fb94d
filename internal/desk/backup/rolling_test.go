package backup

import (
	"slices"
	"testing"
)

func TestTheSpreadOfBackupsIsBoundedAndReachesFarBack(t *testing.T) {
	var files []File
	for number := 1; number <= 3000; number++ {
		files = slices.Insert(files, 0, File{Number: number})
		unneeded := surplus(files)
		files = slices.DeleteFunc(files, func(f File) bool { return slices.Contains(unneeded, f) })
		if len(files) != min(number, MaxFiles) {
			t.Fatalf("after %d there are %d", number, len(files))
		}
		// Whenever a mistake was made, a backup from before it is not much older.
		for _, ago := range []int{0, 1, 3, 5, 20, 70, 300, 700} {
			at := slices.IndexFunc(files, func(f File) bool { return f.Number <= number-ago })
			if ago < number && (at < 0 || number-files[at].Number > 3*ago) {
				t.Fatalf("after %d, none serves for %d ago: %v", number, ago, files)
			}
		}
	}
}
