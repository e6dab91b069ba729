-- DropIndex
DROP INDEX "Judgement_issueId_hitEntryId_key";

-- DropIndex
DROP INDEX "Judgement_issueId_hitIssueId_key";

-- AlterTable
ALTER TABLE "LanguageModel" ADD COLUMN     "hitsAsked" INTEGER NOT NULL DEFAULT 0,
ADD COLUMN     "hitsPerDay" INTEGER NOT NULL DEFAULT 500,
ADD COLUMN     "judgesHits" BOOLEAN NOT NULL DEFAULT false,
ADD COLUMN     "judgingDay" TEXT;

-- AlterTable
ALTER TABLE "Judgement" ADD COLUMN     "comparison" TEXT,
ADD COLUMN     "isByAgent" BOOLEAN NOT NULL DEFAULT false,
ADD COLUMN     "projectId" TEXT,
ADD COLUMN     "wrongVersion" INTEGER,
ALTER COLUMN "issueId" DROP NOT NULL;
UPDATE "Judgement" SET "projectId" = (SELECT "projectId" FROM "Issue" WHERE "Issue"."id" = "Judgement"."issueId");
ALTER TABLE "Judgement" ALTER COLUMN "projectId" SET NOT NULL;

-- CreateTable
CREATE TABLE "ModelOpinion" (
    "projectId" TEXT NOT NULL,
    "issueId" TEXT NOT NULL,
    "entryId" TEXT NOT NULL,
    "basis" TEXT NOT NULL,
    "fit" TEXT,
    "passageHash" TEXT,
    "failures" INTEGER NOT NULL DEFAULT 0,
    "error" TEXT,
    "queuedAt" TIMESTAMP(3) NOT NULL,
    "answeredAt" TIMESTAMP(3),

    CONSTRAINT "ModelOpinion_pkey" PRIMARY KEY ("issueId","entryId")
);

-- CreateIndex
CREATE INDEX "ModelOpinion_entryId_idx" ON "ModelOpinion"("entryId");

-- CreateIndex
CREATE INDEX "ModelOpinion_projectId_answeredAt_idx" ON "ModelOpinion"("projectId", "answeredAt");

-- CreateIndex
CREATE INDEX "Judgement_projectId_isRelevant_idx" ON "Judgement"("projectId", "isRelevant");

-- CreateIndex
CREATE INDEX "Judgement_projectId_comparison_idx" ON "Judgement"("projectId", "comparison");

-- CreateIndex
CREATE INDEX "Judgement_issueId_idx" ON "Judgement"("issueId");

-- AddForeignKey
ALTER TABLE "Judgement" ADD CONSTRAINT "Judgement_projectId_fkey" FOREIGN KEY ("projectId") REFERENCES "Project"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "ModelOpinion" ADD CONSTRAINT "ModelOpinion_projectId_fkey" FOREIGN KEY ("projectId") REFERENCES "Project"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "ModelOpinion" ADD CONSTRAINT "ModelOpinion_issueId_fkey" FOREIGN KEY ("issueId") REFERENCES "Issue"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "ModelOpinion" ADD CONSTRAINT "ModelOpinion_entryId_fkey" FOREIGN KEY ("entryId") REFERENCES "Entry"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- An entry that is not relevant is left out of its issue, so what was published with it is outdated.
UPDATE "Publication" SET "outdatedAt" = (
    SELECT MAX("Judgement"."createdAt") FROM "Judgement"
    JOIN "PublishedEntry" ON "PublishedEntry"."entryId" = "Judgement"."hitEntryId"
    WHERE "PublishedEntry"."publicationId" = "Publication"."id"
      AND "Judgement"."issueId" = "Publication"."issueId" AND NOT "Judgement"."isRelevant"
) WHERE "outdatedAt" IS NULL;
