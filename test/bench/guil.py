"""OpenCV's generalised Hough transform on one template: guil.py SCENE TEMPLATE prints its CPU seconds and its finds."""
import sys
import time

import cv2

cv2.setNumThreads(1)
scene, template = (cv2.imread(path, cv2.IMREAD_GRAYSCALE) for path in sys.argv[1:3])
hough = cv2.createGeneralizedHoughGuil()
hough.setMinScale(0.5)
hough.setMaxScale(1.2)
start = time.process_time()
hough.setTemplate(template)
positions, _ = hough.detect(scene)
print(time.process_time() - start, 0 if positions is None else positions.shape[1])
