package tools

import (
	"archive/tar"
	"archive/zip"
	"bufio"
	"compress/gzip"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"
	"path"
	"path/filepath"
	"strings"
)

func (c *Cache) get(ctx context.Context, url string) (io.ReadCloser, error) {
	req, err := http.NewRequestWithContext(ctx, http.MethodGet, url, nil)
	if err != nil {
		return nil, err
	}
	resp, err := c.client.Do(req)
	if err != nil {
		return nil, err
	}
	if resp.StatusCode != http.StatusOK {
		resp.Body.Close()
		return nil, fmt.Errorf("get %s: %s", url, resp.Status)
	}
	return resp.Body, nil
}

// publishedSum finds url's checksum in the list at sums, which is in sha256sum's
// format or is one bare digest.
func (c *Cache) publishedSum(ctx context.Context, sums, url string) (string, error) {
	body, err := c.get(ctx, sums)
	if err != nil {
		return "", err
	}
	defer body.Close()
	lines := bufio.NewScanner(body)
	for lines.Scan() {
		fields := strings.Fields(lines.Text())
		if len(fields) == 1 || len(fields) == 2 && fields[1] == path.Base(url) {
			return fields[0], nil
		}
	}
	return "", errors.Join(fmt.Errorf("%s has no checksum for %s", sums, path.Base(url)), lines.Err())
}

// download puts one program in dir: the file at url, or the first member of the
// archive there whose base name is wanted. Nothing is unpacked before the
// checksum has matched.
func (c *Cache) download(ctx context.Context, url, sum, dir string, wanted func(name string) bool) error {
	if err := os.MkdirAll(dir, 0o755); err != nil {
		return err
	}
	body, err := c.get(ctx, url)
	if err != nil {
		return err
	}
	defer body.Close()
	file, err := os.CreateTemp(dir, ".download")
	if err != nil {
		return err
	}
	defer os.Remove(file.Name())
	defer file.Close()
	digest := sha256.New()
	size, err := io.Copy(io.MultiWriter(file, digest), body)
	if err != nil {
		return fmt.Errorf("get %s: %w", url, err)
	}
	if got := hex.EncodeToString(digest.Sum(nil)); got != sum {
		return fmt.Errorf("%s has SHA-256 %s, but its makers publish %q", url, got, sum)
	}
	address, _, _ := strings.Cut(url, "?")
	name, program, err := unpack(path.Base(address), io.NewSectionReader(file, 0, size), wanted)
	if err != nil {
		return fmt.Errorf("unpack %s: %w", url, err)
	}
	out, err := os.OpenFile(filepath.Join(dir, name), os.O_WRONLY|os.O_CREATE|os.O_TRUNC, 0o755)
	if err != nil {
		return err
	}
	_, err = io.Copy(out, program)
	return errors.Join(err, out.Close())
}

var errNoProgram = errors.New("the program is not in it")

func unpack(name string, file *io.SectionReader, wanted func(string) bool) (string, io.Reader, error) {
	switch {
	case wanted(name) && path.Ext(name) == "":
		return name, file, nil
	case strings.HasSuffix(name, ".tar.gz"):
		return untar(file, wanted)
	default:
		return unzip(file, wanted)
	}
}

func untar(file io.Reader, wanted func(string) bool) (string, io.Reader, error) {
	plain, err := gzip.NewReader(file)
	if err != nil {
		return "", nil, err
	}
	archive := tar.NewReader(plain)
	for {
		member, err := archive.Next()
		if errors.Is(err, io.EOF) {
			return "", nil, errNoProgram
		}
		if err != nil {
			return "", nil, err
		}
		if name := path.Base(member.Name); member.Typeflag == tar.TypeReg && wanted(name) {
			return name, archive, nil
		}
	}
}

func unzip(file *io.SectionReader, wanted func(string) bool) (string, io.Reader, error) {
	archive, err := zip.NewReader(file, file.Size())
	if err != nil {
		return "", nil, err
	}
	for _, member := range archive.File {
		if name := path.Base(member.Name); member.Mode().IsRegular() && wanted(name) {
			content, err := member.Open()
			return name, content, err
		}
	}
	return "", nil, errNoProgram
}
